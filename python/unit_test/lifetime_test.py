"""How a module starts and ends the library."""
import signal

from interpreter import attempt, output_of


def test_the_library_ends_after_the_interpreters_own_exit_handlers():
    assert output_of("import atexit\n"
                     "atexit.register(lambda: print(neighbour.first_of(neighbour.filled(1, 2)), flush=True))\n"
                     "import neighbour") == ["2.0", "finalized"]


def test_views_and_arrays_may_live_until_the_process_ends():
    assert output_of("import ctypes, numpy, views\n"
                     "views.allocate_global()\n"
                     "views.keep_until_exit(numpy.ones(3))\n"
                     "leaked = views.numbered_on_device(2, 3)\n"
                     "ctypes.pythonapi.Py_IncRef(ctypes.py_object(leaked))\n"
                     "print('done')") == ["done"]


def test_an_array_outlives_an_explicit_finalize():
    assert output_of("import views\n"
                     "array = views.numbered_right(1, 2)\n"
                     "views.finalize()\n"
                     "print(array.tolist())\n"
                     "del array") == ["[[0.0, 1.0]]"]


def test_work_after_finalize_is_an_exception():
    assert "RuntimeError: Memory for \"filled\" is allocated after Kokkos::finalize()" in attempt(
        "import neighbour; neighbour.finalize(); neighbour.filled(1, 2)").stderr


def test_a_bad_setting_fails_the_import():
    assert "ImportError: Error: environment variable 'KOKKOS_NUM_THREADS=many'" in attempt(
        "import neighbour", KOKKOS_NUM_THREADS="many").stderr


def test_two_modules_exchange_views():
    assert output_of("import neighbour, views\n"
                     "print(neighbour.first_of(views.same_flat_on_device(neighbour.filled(2, 7))))")[0] == "7.0"


def test_a_module_may_keep_the_aborts():
    assert attempt("import neighbour; neighbour.abort()", MISUSE_ABORTS="1").returncode == -signal.SIGABRT


def test_a_forked_child_leaves_the_library_to_its_parent():
    assert output_of("import os, sys, neighbour\n"
                     "if os.fork() == 0: sys.exit()\n"
                     "sys.exit(os.wait()[1])") == ["finalized"]
