- id: shaderun-check
  name: shaderun check
  description: Compile Unity shaders and Ogre materials, and report their errors and warnings.
  entry: shaderun check
  language: python
  files: (?i)\.(shader|shadergraph|compute|material|program|compositor)$
  require_serial: true # The command uses all cores itself, and reports a shared problem once.
