# shellcheck shell=bash
# PLACEHOLDERS: the project has no domain yet. The packages take every address from here.

export MAINTAINER="The Sower developers <sower@example.org>"
export HOMEPAGE=https://example.org/sower
# Where docs/ is published.
export SCREENSHOTS=$HOMEPAGE/docs
