# shellcheck shell=bash
# What the scripts of this folder share.

export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

# usage: run_steps NAME...   calls each step_NAME in a shell of its own
run_steps() {
  local step start
  for step in "$@"; do
    start=$SECONDS
    ("step_$step")
    echo "${0##*/}: $step passed in $((SECONDS - start)) s"
  done
}

# usage: conda_environment PACKAGE...   prints the folder of a cached environment with just these
conda_environment() {
  local folder
  folder=${XDG_CACHE_HOME:-$HOME/.cache}/cyclodice/conda-$(cksum <<<"$*" | cut -d' ' -f1)
  if [[ ! -e $folder/complete ]]; then
    rm -rf "$folder"
    micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge \
      "$@" >&2 || return
    touch "$folder/complete"
  fi
  echo "$folder"
}
