name: Installers

on:
  push:
    tags: ["v*"]
  pull_request:
    paths: ["packaging/**", "scripts/package", "pyproject.toml", "constraints.txt", ".github/workflows/installers.yml"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress

      - name: Build
        run: scripts/package
        env:
          PYTHON: python

      - name: Install, play and remove on Linux
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq --no-install-recommends xvfb xauth ./dist/*.deb
          xvfb-run -a python packaging/smoke.py /usr/bin/cardtable
          sudo dpkg --purge cardtable
          test ! -e /usr/lib/cardtable
          tar -xzf dist/*.tar.gz -C "$RUNNER_TEMP"
          xvfb-run -a python packaging/smoke.py "$RUNNER_TEMP/cardtable/cardtable"

      - name: Install, play and remove on Windows
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          $folder = "$env:LOCALAPPDATA\Programs\Cardtable"
          Start-Process (Get-Item dist\*-setup.exe).FullName -ArgumentList /S -Wait
          python packaging\smoke.py "$folder\cardtable.exe"
          $window = Start-Process "$folder\cardtablew.exe" -PassThru
          Start-Sleep 20
          $window.Refresh()
          if ($window.MainWindowTitle -ne "Cardtable") { throw "cardtablew.exe opened no window" }
          $window.CloseMainWindow() | Out-Null
          if (-not $window.WaitForExit(30000) -or $window.ExitCode) { throw "cardtablew.exe did not end well" }
          Start-Process "$folder\uninstall.exe" -ArgumentList /S -Wait
          if (Test-Path "$folder\_internal") { throw "the uninstaller left the program" }

      - name: Install and play on macOS
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -mountpoint "$RUNNER_TEMP/volume" -nobrowse
          ditto "$RUNNER_TEMP/volume/Cardtable.app" "$RUNNER_TEMP/Cardtable.app"
          hdiutil detach "$RUNNER_TEMP/volume"
          codesign --verify --deep "$RUNNER_TEMP/Cardtable.app"
          python packaging/smoke.py "$RUNNER_TEMP/Cardtable.app/Contents/MacOS/cardtable"

      - uses: actions/upload-artifact@v6
        with:
          name: cardtable-${{ runner.os }}
          path: dist/*
          if-no-files-found: error
