name: test

on:
  push:
  pull_request:
  schedule:
    - cron: "17 4 1 * *"

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - name: Install the servers, then make test
        run: bash .ci/run
