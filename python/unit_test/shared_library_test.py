"""Two modules on one copy of the library."""
from interpreter import attempt, output_of


def test_the_second_module_joins_the_first():
    assert output_of("import first_sharer, second_sharer\n"
                     "kept = first_sharer.filled(2, 7)\n"
                     "print(second_sharer.first_of(kept), flush=True)") == ["7.0", "finalized", "finalized"]


def test_a_module_cannot_be_imported_after_another_has_finalized():
    assert "ImportError: granum::python::initialize: Kokkos::finalize() has been called" in attempt(
        "import first_sharer; first_sharer.finalize(); import second_sharer").stderr
