"""Usage: plot.py [FILE.png]. Draws a plate with one hot edge and a hot spot, before and after its heat has spread."""
import sys

import numpy as np
from matplotlib.figure import Figure

import heat

before = np.zeros((96, 128))
before[:, 0] = before[30:50, 70:90] = 100

plate = heat.to_device(before.copy())
heat.diffuse(plate, steps=300)
after = heat.to_host(plate)

figure = Figure(figsize=(9, 3.2), layout="constrained")
for axes, title, temperatures in zip(figure.subplots(1, 2), ("At first", "After 300 steps"), (before, after)):
    image = axes.imshow(temperatures, cmap="inferno", vmin=0, vmax=100)
    axes.set_title(title)
figure.colorbar(image, label="Temperature")
path = sys.argv[1] if len(sys.argv) > 1 else "heat.png"
figure.savefig(path)
print(f"Wrote {path}")
