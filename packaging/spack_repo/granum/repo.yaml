repo:
  namespace: granum
  api: v2.0
