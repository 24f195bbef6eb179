packages:
  - apps/*
  - libs/*

allowBuilds:
  '@google/genai': false
  '@parcel/watcher': false
  '@swc/core': false
  better-sqlite3: true
  esbuild: false
  msgpackr-extract: false
  nx: false
  protobufjs: false
  unrs-resolver: false

ignoreWorkspaceRootCheck: true

permissions:
  ai:
    skills: false
