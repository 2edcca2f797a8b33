# Long hair on a rigid mesh, in gusts, with volume and shelter.
duration: 1
body: {mesh: mannequin}
hair: [{style: long, strands: 2500, guides: 150, look: {melanin: 0.4}}]
air: {wind: [2.5, 0, -1], gust: 0.6}
