# Completion of mane, for bash. With nothing to offer, bash completes a file's name.
_mane() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} offers=
    local common='--help --set --threads --simd'
    local hair='--style --head --animation --wind --scale --up --reverse --reverse-all --fit --fit-from --loop'
    local outputs='-o --output --quality --report --frames'
    local strands='--out-units --out-up --lines --ribbons --tubes'

    # Bash splits --up=z into three words.
    if [[ $word == = ]]; then
        word=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    if ((COMP_CWORD == 1)); then
        offers='run view cards sway convert info --help --version'
    elif [[ $word == -* ]]; then
        case ${COMP_WORDS[1]} in
        run) offers="$common $hair $outputs $strands --holdout --bones" ;;
        view) offers="$common $hair" ;;
        cards) offers="$common $hair -o --output --frames --triangles --atlas-size --bones --levels
                       --hair-only" ;;
        sway) offers="$common $outputs" ;;
        convert) offers="--help $strands --scale --up --segments --repair --reverse --reverse-all
                         --drop-bare --snap --head --points --width --color --frames" ;;
        info) offers='--help --json --head --points --set --scale --up --style' ;;
        esac
    else
        case $previous in
        --style) offers='long bob bangs wavy curly afro fade ponytail twin_tails braid bun dreadlocks beard brows lashes fur mane grass' ;;
        --simd) offers='scalar sse2 avx2 avx512 neon' ;;
        --up) offers='x y z' ;;
        --out-up) offers='y z' ;;
        --out-units) offers='m cm mm' ;;
        esac
    fi
    # shellcheck disable=SC2207 # No offer has a space, and macOS's bash has no mapfile.
    COMPREPLY=($(compgen -W "$offers" -- "$word"))
}

complete -o default -F _mane mane
