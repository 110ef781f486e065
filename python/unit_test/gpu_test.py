"""Views to and from CuPy and PyTorch. Their streams here are non-blocking, so only DLPack orders them with ours."""
import cupy
import pytest
import torch

import views

NUMBERED = [[0, 1, 2], [10, 11, 12]]
DELAY = 1_000_000


class CuPy:
    from_dlpack = staticmethod(cupy.from_dlpack)
    spin = cupy.RawKernel('extern "C" __global__ void spin() { for (auto t = clock64(); clock64() < t + 200000000;) {} }',
                          "spin")

    def full(self, value, dtype="float64"):
        return cupy.full((2, 3), value, dtype)

    def address(self, array):
        return array.data.ptr

    def side_stream(self):
        return cupy.cuda.Stream(non_blocking=True)

    def delay(self):
        self.spin((1,), (1,), ())


class PyTorch:
    from_dlpack = staticmethod(torch.from_dlpack)

    def full(self, value, dtype="float64"):
        return torch.full((2, 3), value, dtype=getattr(torch, dtype), device="cuda")

    def address(self, array):
        return array.data_ptr()

    def side_stream(self):
        return torch.cuda.stream(torch.cuda.Stream())

    def delay(self):
        torch.cuda._sleep(200_000_000)


@pytest.fixture(params=[CuPy, PyTorch], name="library")
def warmed_up_library(request):
    """Loading a kernel waits for the device, which would hide a wrong order."""
    library = request.param()
    library.delay()
    array = library.full(0)
    array += 1
    views.add_numbers(array)
    views.sum_on_device(array)
    views.numbered_on_device(1, 1)
    return library


def test_an_array_is_not_copied_on_its_way_in(library):
    array = library.full(0)
    assert views.address_on_device(array) == library.address(array)


def test_a_view_is_not_copied_on_its_way_out(library):
    view = views.numbered_on_device(2, 3)
    assert library.address(library.from_dlpack(view)) == views.address_on_device(view)


def test_a_view_arrives_with_its_values_in_place(library):
    assert library.from_dlpack(views.numbered_on_device(2, 3)).tolist() == NUMBERED


def test_a_slice_keeps_its_address_both_ways(library):
    part = library.full(0)[:, 1:]
    assert library.address(library.from_dlpack(views.same_on_device(part))) == library.address(part)


def test_our_kernel_follows_the_producers_stream(library):
    with library.side_stream():
        array = library.full(1)
        library.delay()
        array += 1
        assert views.sum_on_device(array) == 12


def test_the_consumers_stream_follows_our_kernel(library):
    with library.side_stream():
        assert library.from_dlpack(views.numbered_on_device(2, 3, delay=DELAY)).tolist() == NUMBERED


def test_an_argument_is_updated_when_the_call_returns(library):
    with library.side_stream():
        array = library.full(0)
        views.add_numbers(array, delay=DELAY)
        assert array.tolist() == NUMBERED


def test_an_array_keeps_its_view_alive_and_no_longer(library):
    before = views.allocations_alive()
    array = library.from_dlpack(views.numbered_on_device(2, 3))
    assert views.allocations_alive() == before + 1
    del array
    assert views.allocations_alive() == before


def test_a_view_keeps_its_array_from_being_reused(library):
    holder = views.Holder()
    holder.on_device = library.full(1)
    others = [library.full(5) for _ in range(8)]
    assert views.sum_on_device(holder.on_device) == 6, others


def test_a_misfit_is_a_type_error_that_says_which(library):
    for function, array, message in ((views.same_on_device, library.full(0, "float32"), "dtype float64"),
                                     (views.same_on_device, library.full(0)[0], "rank 2"),
                                     (views.same_dense_on_device, library.full(0), "layout LayoutLeft"),
                                     (views.same_vectors, library.full(0), "device cpu")):
        with pytest.raises(TypeError, match=f"needs {message}"):
            function(array)


def test_a_host_tensor_is_not_copied():
    tensor = torch.zeros(3, dtype=torch.float64)
    assert views.same(tensor).ctypes.data == tensor.data_ptr()
