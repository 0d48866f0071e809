# shellcheck shell=bash
# Sourced by the scripts that build Sower. It checks for Rust, and installs the system packages that are missing.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

need_rust() {
    local wanted found
    local advice="Get it from https://rustup.rs (the rustc package of Debian 12 is too old), or run: rustup update"
    wanted=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' "$root/Cargo.toml")
    # rustup's folder reaches PATH only at the next login.
    command -v cargo >/dev/null || PATH=$PATH:${CARGO_HOME:-${HOME:-}/.cargo}/bin
    if ! command -v cargo >/dev/null || ! found=$(rustc --version 2>/dev/null); then
        fail "Sower needs Rust $wanted or later, and no Rust toolchain was found." "$advice"
    fi
    found=$(cut -d ' ' -f 2 <<<"$found")
    if ! printf '%s\n' "$wanted" "$found" | sort --version-sort --check=quiet; then
        fail "Sower needs Rust $wanted or later, and this is Rust $found." "$advice"
    fi
}

# Takes the names of Debian packages. On another system it only names them, and the build finds out what is missing.
need_packages() {
    local package missing=() as_root=()
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt-get. Sower needs its equivalents of these Debian packages: $*" >&2
        return
    fi
    for package; do
        dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    local by_hand=("Some system packages are missing. Install them as root, then try again:"
        "  apt-get update && apt-get install ${missing[*]}")
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "${by_hand[@]}"
        as_root=(sudo)
        [[ -t 0 ]] || as_root+=(--non-interactive)
    fi
    echo "Installing ${missing[*]}" >&2
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    # One broken source fails the update, though the others may still serve.
    "${apt[@]}" update >&2 || true
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2 || fail "${by_hand[@]}"
}

# Rust and a linker, and the Debian packages given.
need_compiler() {
    need_rust
    need_packages gcc libc6-dev ca-certificates "$@"
}

# All that the game is built from, and the Debian packages given.
need_gtk() {
    need_compiler pkg-config libgtk-4-dev libadwaita-1-dev librsvg2-common "$@"
    pkg-config --exists 'gtk4 >= 4.8' 'libadwaita-1 >= 1.2' ||
        fail "Sower needs pkg-config and the development files of GTK 4.8 and libadwaita 1.2, or later."
}

# Where cargo builds, which the user's configuration may have moved.
target_directory() {
    cargo metadata --manifest-path "$root/Cargo.toml" --no-deps --format-version 1 |
        sed 's/.*"target_directory":"\([^"]*\)".*/\1/'
}
