"""Views to and from NumPy."""
import gc
import itertools
import weakref

import numpy as np
import pytest

import views

NUMBERED = [[0, 1, 2], [10, 11, 12]]


def address(array):
    return array.__array_interface__["data"][0]


@pytest.mark.parametrize("dtype", ["?", "i1", "u2", "i4", "i8", "f2", "f4", "f8", "c8", "c16"])
def test_every_type_comes_back_at_its_address(dtype):
    array = np.ones(4, dtype)
    back = views.same_of_any_type(array)
    assert (back.dtype, address(back), back.shape) == (array.dtype, address(array), (4,))


def test_a_view_of_rank_zero_is_an_array_of_no_dimensions():
    back = views.same_scalar(np.array(2.5))
    assert (back.shape, back[()]) == ((), 2.5)


@pytest.mark.parametrize("make, flag", [(views.numbered_right, "C"), (views.numbered_left, "F")])
def test_a_returned_view_keeps_its_layout(make, flag):
    array = make(2, 3)
    assert array.tolist() == NUMBERED and array.flags[flag] and not array.flags.owndata


def test_a_strided_subview_writes_into_its_parent():
    array = np.zeros((2, 3))
    views.column(array, 1)[:] = 7
    assert array.tolist() == [[0, 7, 0], [0, 7, 0]]


def sliced_arrays():
    """Every order of dimensions, with each one whole, cut short, stepped, cut to one element or empty."""
    cuts = [slice(None), slice(1, 3), slice(None, None, 2), slice(2, 3), slice(0, 0)]
    for axes in itertools.permutations(range(3)):
        for slices in itertools.product(cuts, repeat=3):
            yield np.arange(60.0).reshape(3, 4, 5).transpose(axes)[slices]


def test_layout_stride_takes_every_slice():
    for array in sliced_arrays():
        assert views.elements_strided(array) == array.ravel().tolist()


@pytest.mark.parametrize("elements, flag", [(views.elements_right, "C"), (views.elements_left, "F")])
def test_a_dense_layout_reads_a_slice_rightly_or_refuses_it(elements, flag):
    for array in sliced_arrays():
        try:
            assert elements(array) == array.ravel().tolist()
        except TypeError as error:
            assert "layout" in str(error) and not array.flags[flag]


def test_a_dense_layout_takes_padded_rows():
    array = np.arange(24.0).reshape(2, 3, 4)[:, :, :2]
    assert views.elements_right(array) == array.ravel().tolist()


def test_an_empty_array_comes_back_empty():
    assert views.same_vectors(np.zeros((0, 3))).shape == (0, 3)


def test_an_unallocated_view_with_a_size_is_none():
    assert views.unallocated() is None


def test_a_const_view_takes_a_read_only_array():
    array = np.arange(3.0)
    array.flags.writeable = False
    assert address(views.same_const(array)) == address(array)


def test_a_const_view_comes_back_read_only():
    assert not views.same_const(np.arange(3.0)).flags.writeable


def test_an_unmanaged_view_writes_in_place():
    array = np.zeros(2)
    views.fill_unmanaged(array, 3)
    assert array.tolist() == [3, 3]


def test_a_buffer_without_dlpack_is_shared_too():
    array = np.zeros(2)
    assert address(views.same(memoryview(array))) == address(array)


@pytest.mark.parametrize("function, array, message", [
    (views.same, np.zeros(3, "f4"), "needs dtype float64, but the array has float32"),
    (views.same, np.zeros(3, ">f8"), "needs dtype float64, .*byte order"),
    (views.same, np.zeros(3, object), "needs dtype float64"),
    (views.same, np.zeros((3, 1)), "needs rank 1, but the array has rank 2"),
    (views.same, np.zeros(6)[::2], r"needs layout LayoutRight .* strides of \(2\)"),
    (views.elements_left, np.zeros((2, 3, 4)), r"needs layout LayoutLeft .* strides of \(12, 4, 1\)"),
    (views.elements_strided, np.zeros((2, 3, 4))[::-1], "without negative strides"),
    (views.same_vectors, np.zeros((5, 2)), r"needs extent 3 in dimension 1, but the array has shape \(5, 2\)"),
    (views.same, np.frombuffer(bytes(24)), "is read-only"),
    (views.same, np.zeros(25, "u1")[1:].view("f8"), "aligned to 8 bytes"),
    (views.same, [1.0, 2.0], r"numpy.ndarray\[dtype=float64, ndim=1\]"),
])
def test_a_misfit_is_a_type_error_that_says_which(function, array, message):
    with pytest.raises(TypeError, match=message):
        function(array)


def test_an_overload_is_found_although_another_argument_is_converted():
    assert [views.scaled(2, np.ones(1, dtype)) for dtype in ("f4", "f8")] == [2, 2]


def test_a_list_of_arrays_is_refused_if_one_does_not_fit():
    assert views.count_in_list([np.zeros(1), np.zeros(2)]) == 2
    with pytest.raises(TypeError):
        views.count_in_list([np.zeros(1), np.zeros(2, "f4")])


def test_an_optional_view_may_be_none():
    assert (views.is_given(None), views.is_given(np.zeros(1))) == (False, True)


def test_an_array_keeps_its_view_alive_and_no_longer():
    before = views.allocations_alive()
    row = views.numbered_right(2, 3)[1]
    gc.collect()
    assert views.allocations_alive() == before + 1
    del row
    assert views.allocations_alive() == before


def test_a_view_keeps_its_array_alive_and_no_longer():
    holder = views.Holder()
    holder.values = array = np.arange(3.0)
    watched = weakref.ref(array)
    del array
    assert watched() is not None
    del holder
    assert watched() is None


def test_a_thread_without_the_interpreters_lock_may_drop_the_last_view():
    holder = views.Holder()
    holder.values = array = np.arange(3.0)
    watched = weakref.ref(array)
    del array
    holder.drop_in_a_thread()
    assert watched() is None


def test_an_unmanaged_member_keeps_its_object_alive():
    holder = views.Holder()
    holder.values = array = np.arange(3.0)
    watched, inside = weakref.ref(array), holder.inside
    del array, holder
    assert watched() is not None and inside.tolist() == [1, 2]


def test_misuse_that_would_abort_is_an_exception():
    with pytest.raises(RuntimeError, match="subview bounds error"):
        views.rows(np.zeros(3), 1, 9)


def test_misuse_that_throws_is_an_exception():
    with pytest.raises(RuntimeError, match="extents of views don't match"):
        views.copy(np.zeros(3), np.zeros(4))
