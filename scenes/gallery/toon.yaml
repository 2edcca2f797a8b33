# Thick locks that come to points suit flat shading.
duration: 1
body: {mesh: mannequin, color: [0.9, 0.62, 0.48], toon: true}
hair:
  - style: long
    strands: 30000
    guides: 150
    volume: 0.5
    grow: {hem: 1.29, fringe: 1.05, tousle: 4, clump: 1, clump_size: 0.02, frizz: 0, flyaways: 0, wave: 0.005, wave_length: 0.2}
    look: {color: "#e8609a", width: 5.0e-4, variation: 0, toon: true}
air: {wind: [0, 0.3, -2.1], gust: 0.4}
camera: {position: [-1, 1.52, 0.05], target: [0, 1.485, -0.08], fov: 26, size: [800, 600]}
lights:
  - sun: {toward: [-0.75, 0.65, 0.12], strength: 2.6}
  - ambient: {color: [0.36, 0.33, 0.42]}
background: "#bfe3f0"
