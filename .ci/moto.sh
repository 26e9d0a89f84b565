#!/usr/bin/env bash
# Runs the synthesized state machines and the bundled handlers on moto's Step Functions. Needs micromamba.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source .ci/aws-tools.sh
source .ci/seaweedfs.sh

install_aws_tools
start_seaweedfs
IWB_TEST_MOTO_PYTHON=$aws_tools/python npm test -- tests/stack/moto.test.ts "$@"
