"""Run with pytest, once the example is installed."""
import subprocess
import sys
from pathlib import Path

import matplotlib.image
import numpy as np

import heat


def test_diffusion_agrees_with_numpy() -> None:
    expected = np.random.default_rng(1).random((7, 9))
    plate = heat.to_device(expected.copy())
    heat.diffuse(plate, steps=3)
    for _ in range(3):
        expected[1:-1, 1:-1] = (expected[1:-1, 1:-1] + expected[:-2, 1:-1] + expected[2:, 1:-1] + expected[1:-1, :-2] +
                                expected[1:-1, 2:]) / 5
    np.testing.assert_allclose(heat.to_host(plate), expected, rtol=1e-14)


def test_a_plate_without_an_inside_stays_as_it_is() -> None:
    plate = heat.to_device(np.ones((1, 4)))
    heat.diffuse(plate, steps=1)
    assert heat.to_host(plate).tolist() == [[1, 1, 1, 1]]


def test_the_script_draws_a_picture(tmp_path: Path) -> None:
    subprocess.run([sys.executable, Path(__file__).with_name("plot.py"), tmp_path / "heat.png"], check=True)
    assert matplotlib.image.imread(tmp_path / "heat.png").std() > 0.1
