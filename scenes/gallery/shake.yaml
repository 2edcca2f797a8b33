# A soaked puppy shakes itself. scripts/make_puppy.py makes the mesh, its clip and the masks.
duration: 3.95
fps: 20
step_rate: 240
body: {mesh: puppy/puppy.glb, animation: Shake, sheen: 0.6}
hair:
  - strands: 60000 # the coat
    guides: 2000
    segments: 5
    drape: false
    grow:
      region: {mask: puppy/long.png}
      length: 0.035
      length_variation: 0.3
      direction: [0, -1, -0.8]
      lift: 0.45
      droop: 1000
      tousle: 15
      clump: 0.3
      clump_size: 0.008
      frizz: 0.001
      taper: 0.7
    look: &fur {color: body, width: 4.0e-4, roughness: 0.3, wet: {darkening: 1.6}}
    wetting: {capacity: 3}
  - strands: 25000 # the face and the paws
    guides: 1000
    segments: 2
    drape: false
    grow:
      region: {mask: puppy/short.png}
      length: 0.008
      direction: [0, -0.2, -1]
      lift: 0.35
      clearance: 0.0005
      tousle: 10
      taper: 0.7
    look: *fur
    wetting: {closing: 0.25}
edits:
  - {time: 0, soak: {wetness: 1}}
floor: {color: [0.03, 0.06, 0.09]}
camera: {position: [0.5, 0.38, 0.95], target: [0, 0.205, 0.02], fov: 28, size: [440, 350]}
lights:
  - sun: {toward: [0.3, 0.7, 0.7], color: [1, 0.95, 0.88], strength: 3.5}
  - sun: {toward: [-0.6, 0.5, -0.7], strength: 2.5}
  - ambient: {color: [0.28, 0.3, 0.35]}
background: "#16222c"
