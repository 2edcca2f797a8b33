# Drops that land on hair, run down it and drip.
duration: 1
body: {mesh: mannequin}
hair: [{style: long, strands: 1500, guides: 100}]
water: [{position: [0, 1.8, 0], radius: 0.08, rate: 0.1}]
