- id: casewise
  name: casewise
  description: Catches mistakes with enums and protobuf messages
  # The whole project, not the changed files: an edit of a schema can break code that stayed the same.
  entry: casewise check .
  language: python
  additional_dependencies: [".[proto]"]
  types_or: [python, pyi, proto, jupyter]
  pass_filenames: false
