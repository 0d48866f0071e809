# shellcheck shell=bash
# Sourced by the scripts that build Sower. It checks for Rust, and installs the system packages that are missing.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

# Debian's names for what each job needs, beyond a C compiler.
# shellcheck disable=SC2034 # The scripts that source this file use them.
{
    gtk_packages=(pkg-config libgtk-4-dev libadwaita-1-dev librsvg2-common adwaita-icon-theme glib-networking)
    test_packages=(python3 python3-pytest python3-pytest-xdist python3-pyatspi gir1.2-gtk-4.0 at-spi2-core dbus xvfb
        xdotool xclip weston openbox x11-xkb-utils imagemagick fonts-cantarell gettext parallel)
    lint_packages=(git shellcheck python3-venv)
    python_packages=(git python3-venv)
    server_packages=(nginx-light openssl systemd zbar-tools)
    deb_packages=(dpkg-dev xz-utils)
    validator_packages=(lintian desktop-file-utils appstream shared-mime-info man-db)
    browser_packages=(chromium firefox-esr webkit2gtk-driver xvfb xauth fonts-cantarell)
    windows_packages=(gcc-mingw-w64-x86-64-win32 zip)
    wine_packages=(wine wine64 python3-pytest)
    arm_packages=(qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross)
}

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

# A field of [workspace.package].
workspace_field() {
    sed -n "s/^$1 = \"\(.*\)\"$/\1/p" "$root/Cargo.toml"
}

# The time of the last commit, in a format of date(1), so that one source always gives one package.
release_date() {
    date --utc --date "@${SOURCE_DATE_EPOCH:-$(git -C "$root" log -1 --format=%ct 2>/dev/null || date +%s)}" "$1"
}

need_rust() {
    local wanted found
    local advice="Get it from https://rustup.rs (the rustc package of Debian 12 is too old), or run: rustup update"
    wanted=$(workspace_field rust-version)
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
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >/dev/null || fail "${by_hand[@]}"
}

# Rust and a linker, and the Debian packages given.
need_compiler() {
    need_rust
    need_packages gcc libc6-dev ca-certificates "$@"
}

# All that the game is built from, and the Debian packages given.
need_gtk() {
    need_compiler "${gtk_packages[@]}" "$@"
    pkg-config --exists 'gtk4 >= 4.8' 'libadwaita-1 >= 1.2' ||
        fail "Sower needs pkg-config and the development files of GTK 4.8 and libadwaita 1.2, or later."
}

# Where cargo builds, which the user's configuration may have moved.
target_directory() {
    cargo metadata --manifest-path "$root/Cargo.toml" --no-deps --format-version 1 |
        sed 's/.*"target_directory":"\([^"]*\)".*/\1/'
}

# Puts the manual in the folder $1, with the licences of the crates that the other arguments select for `cargo tree`.
install_manual() {
    install -D -m 644 "$root"/{README.md,protocol.md,LICENSE} -t "$1"
    cp -r --no-preserve=mode "$root/docs" "$1"
    find "$1" -name __pycache__ -prune -exec rm -r {} +
    cargo tree --locked "${@:2}" --edges normal,no-proc-macro --prefix none --format '{p}: {l}' |
        sed '/^sower/d; /^$/d; s/ (\*)$//' | sort -u >"$1/crates.txt"
}

# It runs for seconds, so it is built unoptimised, and kept out of the user's own ~/.cargo/bin.
need_cargo_deb() {
    local tools
    tools=$(target_directory)/cargo-tools
    PATH=$PATH:$tools/bin
    command -v cargo-deb >/dev/null || CARGO_PROFILE_DEV_DEBUG=false \
        cargo install --debug --locked --no-default-features --root "$tools" cargo-deb@3.8.0
}

# It must be of the very version that the page is compiled with.
need_wasm_bindgen() {
    local tools version
    tools=$(target_directory)/cargo-tools
    version=$(grep -A 1 '^name = "wasm-bindgen"$' "$root/Cargo.lock" | grep -o '[0-9][0-9.]*')
    PATH=$tools/bin:$PATH
    [[ $(wasm-bindgen --version 2>/dev/null) == *" $version" ]] || CARGO_PROFILE_DEV_DEBUG=false \
        cargo install --debug --locked --root "$tools" --bin wasm-bindgen "wasm-bindgen-cli@$version" >&2
}

# Builds the page's own modules, and puts them in gui/web/bindings.
build_page_modules() {
    local module
    need_rust
    need_wasm_bindgen
    need_target "$wasm_target"
    cross_cargo build --profile page --package sower-page --package sower-decoder >&2
    for module in page decoder; do
        wasm-bindgen --target web --remove-name-section --remove-producers-section --out-dir "$root/gui/web/bindings" \
            "$(target_directory)/cross/$wasm_target/page/sower_$module.wasm"
    done
}

# The newest Rust for which conda-forge has the standard libraries of both WebAssembly and Arm.
conda_rust=1.94.0
# shellcheck disable=SC2034 # The scripts that source this file use them.
{
    wasm_target=wasm32-unknown-unknown
    arm_target=aarch64-unknown-linux-gnu
    windows_target=x86_64-pc-windows-gnu
}

# Rust for another target, to be run as `cross_cargo`. Where micromamba is at hand it makes a toolchain under target/,
# and so leaves the user's own as it is.
need_target() {
    local toolchain package=rust-std-$1
    # conda-forge has no standard library for this target, so `cross_cargo` compiles it from its source.
    [[ $1 != "$windows_target" ]] || package=rust-src
    toolchain=$(target_directory)/toolchain
    cross_path=$PATH cross_target=$1
    [[ ! -d $(rustc --print target-libdir --target "$1") ]] || return 0
    if ! command -v micromamba >/dev/null; then
        rustup target add "$1" >&2 || fail "Sower needs Rust's standard library for $1, from rustup or micromamba."
        return
    fi
    cross_path=$toolchain/bin:$PATH
    ! compgen -G "$toolchain/conda-meta/$package-*.json" >/dev/null || return 0
    local verb=create packages=(rust "rust-std-$(rustc --print host-tuple)" "$package")
    [[ ! -d $toolchain/conda-meta ]] || verb=install
    echo "Installing Rust $conda_rust for $1" >&2
    # Its only other dependency is a C compiler, of a gigabyte, and the system's serves as well.
    micromamba "$verb" --quiet --yes --no-deps --prefix "$toolchain" --override-channels --channel conda-forge \
        "${packages[@]/%/=$conda_rust}" >&2
}

# Runs a command of cargo for the target of the last `need_target`. It builds under target/cross, since another
# compiler would otherwise make the ordinary build start again.
cross_cargo() (
    cd "$root" || exit
    CARGO_TARGET_DIR=$(target_directory)/cross
    export PATH=$cross_path CARGO_TARGET_DIR
    # The user's flags are for their own machine, and would replace those of .cargo/config.toml.
    unset RUSTFLAGS CARGO_ENCODED_RUSTFLAGS
    local command=("$1" --locked --target "$cross_target")
    if [[ ! -d $(rustc --print target-libdir --target "$cross_target") ]]; then
        export RUSTC_BOOTSTRAP=1 CARGO_PROFILE_RELEASE_PANIC=abort
        command+=("-Zbuild-std=std,panic_abort")
    fi
    cargo "${command[@]}" "${@:2}"
)

# Node 20 or later, and the locked npm packages of each folder given.
need_node() {
    local folder
    if ! command -v npm >/dev/null || ! node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)'; then
        fail "The web page needs Node.js 20 or later, with npm: see https://nodejs.org"
    fi
    for folder; do
        [[ $root/$folder/node_modules/.package-lock.json -nt $root/$folder/package-lock.json ]] ||
            npm ci --prefix "$root/$folder" --silent --no-audit --no-fund >&2
    done
}

# Prints a digest of the contents of some files. A file that has it in its name can never be stale in a cache.
digest_of() {
    cat "$@" | sha256sum | cut -c 1-12
}

# Gives each of some files in the folder $1 a name with its digest, and prints a module that lists them.
name_data() {
    local file name path
    echo "export default {"
    for file in "${@:2}"; do
        name=${file#"$1"/}
        path=${name%.*}.$(digest_of "$file").${name##*.}
        echo "  \"$name\": { path: \"$path\", size: $(wc -c <"$file") },"
        mv "$file" "$1/$path"
    done
    echo "};"
}
