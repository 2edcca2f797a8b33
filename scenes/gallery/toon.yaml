# Thick locks that come to points suit flat shading.
duration: 0
body: {mesh: mannequin, color: [0.8, 0.56, 0.44], toon: true}
hair:
  - style: bob
    strands: 40000
    grow: {clump: 1, clump_size: 0.028, frizz: 0, flyaways: 0, length_variation: 0.1, tousle: 0.12}
    look: {color: "#e8609a", width: 5.0e-4, variation: 0, toon: true}
camera: {position: [-0.42, 1.6, 0.68], target: [0, 1.535, 0], fov: 23, size: [800, 600]}
lights:
  - sun: {toward: [-0.15, 0.5, 0.85], strength: 2.6}
  - ambient: {color: [0.36, 0.33, 0.42]}
background: "#bfe3f0"
