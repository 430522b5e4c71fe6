packages:
  - packages/*
  - apps/*

catalog:
  atomically: 2.1.1
  gpt-tokenizer: 4.1.2
  picomatch: 4.0.7
  zod: 4.6.7

# Every binary we use ships inside its package, so no dependency runs an install script.
ignoreScripts: true

# The standalone's engine. undici 8 needs Node 22; apps/standalone/README.md explains the patch.
overrides:
  "@earendil-works/pi-coding-agent>undici": 7.30.4
patchedDependencies:
  "@earendil-works/pi-coding-agent@1.11.0": apps/standalone/patches/pi-coding-agent.patch
