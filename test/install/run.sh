#!/usr/bin/env bash
# Installs Hintgate outside the checkout, from a tarball and from git, and runs the main job with
# each. Then runs the end-to-end tests on the tarball under the Node in the folder given.
set -euo pipefail
newer=${1:?Usage: test/install/run.sh FOLDER_OF_A_NEWER_NODE}
checkout=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

install() {
  mkdir "$scratch/$1"
  (cd "$scratch/$1" && echo '{}' >package.json && npm install --no-audit --no-fund --loglevel=error "${@:2}")
}

main_job() {
  (cd "$scratch/$1" && node "$checkout/test/install/main-job.js" node_modules/.bin/hintgate)
}

(cd "$checkout" && npm pack --loglevel=error --pack-destination "$scratch" >/dev/null)
tarball=$(echo "$scratch"/hintgate-*.tgz)

install tarball "$tarball"
main_job tarball

install git --allow-git=root "git+file://$checkout"
main_job git

PATH="$newer:$PATH" install newer "$tarball"
PATH="$newer:$PATH" main_job newer
cd "$checkout"
HINTGATE_TEST_NODE="$newer/node" HINTGATE_TEST_ENTRY="$scratch/newer/node_modules/hintgate/dist/hintgate.js" \
  npm run jest -- --selectProjects embedded team
