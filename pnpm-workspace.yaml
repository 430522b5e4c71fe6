packages:
  - packages/*
  - apps/*

catalog:
  atomically: 2.1.1
  picomatch: 4.0.7
  zod: 4.6.7

# Every binary we use ships inside its package, so no dependency runs an install script.
ignoreScripts: true
