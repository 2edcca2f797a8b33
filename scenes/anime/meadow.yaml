# A hilltop in a summer wind. scripts/draw-meadow-layers makes the pictures from meadow.svg.
duration: 4
fps: 24
loop: true
size: [1920, 1080]
clouds: {}
layers:
  - {image: land.png, at: [0, 605]}
  - {image: far_grass.png, at: [-91, 819], sway: {anchor: bottom, cutoff: 0.2, strength: 0.004}}
  - {image: back_hair.png, at: [654, 94], sway: {locks: auto, cutoff: 0.25}}
  - {image: hat.png, at: [515, 468]}
  - {image: skirt.png, at: [662, 580], flutter: {left: 0.35, right: 0.6}}
  - {image: body.png, at: [621, 71]}
  - {image: arm.png, at: [838, 191]}
  - {image: ribbon.png, at: [704, 370], sway: {cutoff: 0.3, strength: 0.12}}
  - {image: far_lock.png, at: [651, 137], sway: {locks: auto, cutoff: 0.35, strength: 0.2}}
  - {image: side_lock.png, at: [816, 148], sway: {locks: auto, cutoff: 0.3}}
  - {image: fringe.png, at: [654, 56], sway: {locks: auto, cutoff: 0.45, strength: 0.04}}
  - {image: grass.png, at: [-98, 810], sway: {anchor: bottom, strength: 0.012}}
