"""Views in a device's memory, through DLPack alone. The emulator runs these too."""
import numpy as np
import pytest

import views


class Producer:
    """Another library's array, which notes what it is asked."""

    def __init__(self):
        self.array, self.asked = views.numbered_on_device(2, 3), None

    def __dlpack_device__(self):
        return self.array.__dlpack_device__()

    def __dlpack__(self, **options):
        self.asked = options
        return self.array.__dlpack__(**options)


def test_a_device_array_describes_itself():
    assert repr(views.numbered_on_device(2, 3)) == "DeviceArray('numbered', shape=(2, 3), dtype=float64)"


def test_a_device_array_goes_back_without_a_copy():
    array = views.numbered_on_device(2, 3)
    assert views.address_on_device(views.same_on_device(array)) == views.address_on_device(array)


def test_a_consumer_follows_the_work_of_any_instance():
    assert views.sum_on_device(views.numbered_on_device(2, 3, delay=100_000)) == 36


def test_a_producer_is_asked_to_order_the_default_stream():
    producer = Producer()
    views.sum_on_device(producer)
    assert producer.asked["stream"] == 1


def test_a_producer_from_before_dlpack_1_is_understood():
    class Old(Producer):
        def __dlpack__(self, stream=None):
            return self.array.__dlpack__(stream=stream)

    assert views.sum_on_device(Old()) == 36


def test_a_producers_refusal_is_passed_on():
    class Unwilling(Producer):
        def __dlpack__(self, **options):
            raise BufferError("it needs a gradient")

    with pytest.raises(TypeError, match="it needs a gradient"):
        views.sum_on_device(Unwilling())


def test_a_device_array_keeps_its_view_alive_and_no_longer():
    before = views.allocations_alive()
    capsule = views.numbered_on_device(2, 3).__dlpack__()
    assert views.allocations_alive() == before + 1
    del capsule
    assert views.allocations_alive() == before


def test_numpy_sees_the_result_of_a_copy_that_was_not_waited_for():
    assert views.copied_without_waiting(views.numbered_on_device(2, 2)).tolist() == [[0, 1], [10, 11]]


def test_numpy_takes_shared_memory_through_dlpack():
    assert np.from_dlpack(views.numbered_shared(2, 2, 100_000)).tolist() == [[0, 1], [10, 11]]


def test_a_host_array_is_refused_for_a_device_view():
    with pytest.raises(TypeError, match="needs device (cuda|emulator), but the array is on cpu"):
        views.same_on_device(np.zeros((2, 3)))


def test_a_device_array_is_refused_for_a_host_view():
    with pytest.raises(TypeError, match="needs device cpu, but the array is on (cuda|emulator)"):
        views.column(views.numbered_on_device(2, 3), 0)


def test_numpy_is_told_that_it_cannot_read_device_memory():
    with pytest.raises(TypeError, match="use cupy.from_dlpack"):
        np.asarray(views.numbered_on_device(2, 3))
