// The tuning interface, with callbacks in the place of a tool.
#include "testing.hpp"

namespace tuning_test {

namespace tuning = Kokkos::Tools::Experimental;
using Numbers = std::vector<std::int64_t>;

constexpr tuning::VariableInfo any_integer{kokkos_value_int64, kokkos_value_ratio, kokkos_value_unbounded, {}, nullptr};

Numbers heard;

class tuning_tool : public testing::Test {
  void SetUp() override { heard.clear(); }
  void TearDown() override { tuning::set_callbacks(before_); }
  const tuning::EventSet before_ = tuning::get_callbacks();
};

void take_last_candidate(std::size_t, std::size_t input_count, const tuning::VariableValue* inputs, std::size_t,
                         tuning::VariableValue* outputs) {
  heard.clear();
  for (std::size_t i = 0; i < input_count; ++i) heard.push_back(inputs[i].value.int_value);
  const tuning::ValueSet& candidates = outputs->metadata->candidates.set;
  outputs->value.int_value = candidates.values.int_value[candidates.size - 1];
}

void set_input(std::size_t context, std::size_t variable, std::int64_t number) {
  tuning::VariableValue value = tuning::make_variable_value(variable, number);
  tuning::set_input_values(context, 1, &value);
}

TEST_F(tuning_tool, is_absent_until_a_callback_answers_requests) {
  EXPECT_FALSE(tuning::have_tuning_tool());
  tuning::set_request_output_values_callback(take_last_candidate);
  EXPECT_TRUE(tuning::have_tuning_tool());
}

TEST_F(tuning_tool, takes_the_first_choice_without_a_tool) {
  auto solver = tuning::make_categorical_tuner("solver", std::vector<std::string>{"jacobi", "cg", "gmres"});
  EXPECT_EQ(solver.begin(), "jacobi");
  solver.end();
}

TEST_F(tuning_tool, takes_the_choice_of_a_tool_that_came_later) {
  auto solver = tuning::make_categorical_tuner("solver", std::vector<std::string>{"jacobi", "cg", "gmres"});
  solver.begin();
  solver.end();
  tuning::set_request_output_values_callback(take_last_candidate);
  EXPECT_EQ(solver.begin(), "gmres");
  solver.end();
}

TEST_F(tuning_tool, shows_the_tool_the_newest_inputs_of_all_open_contexts) {
  tuning::set_request_output_values_callback(take_last_candidate);
  auto choice = tuning::make_categorical_tuner("choice", std::vector{1});
  const auto inputs_now = [&] {
    choice.begin();
    choice.end();
    return heard;
  };
  const std::size_t size = tuning::declare_input_type("size", any_integer);
  const std::size_t level = tuning::declare_input_type("level", any_integer);
  const std::size_t outer = tuning::get_new_context_id(), inner = tuning::get_new_context_id();
  set_input(outer, size, 100);
  set_input(inner, size, 50);
  set_input(inner, level, 2);
  EXPECT_EQ(inputs_now(), (Numbers{50, 2}));
  tuning::end_context(inner);
  EXPECT_EQ(tuning::get_current_context_id(), outer);
  EXPECT_EQ(inputs_now(), (Numbers{100}));
  tuning::end_context(outer);
  EXPECT_EQ(inputs_now(), Numbers{});
}

TEST_F(tuning_tool, reports_the_goals_value_and_the_tools_own_note_when_the_context_ends) {
  tuning::set_declare_input_type_callback(
      [](const char*, std::size_t, tuning::VariableInfo* info) { info->toolProvidedInfo = &heard; });
  tuning::set_end_context_callback([](std::size_t, tuning::VariableValue reached) {
    static_cast<Numbers*>(reached.metadata->toolProvidedInfo)->push_back(reached.value.int_value);
  });
  const std::size_t steps = tuning::declare_input_type("steps", any_integer), context = tuning::get_new_context_id();
  tuning::declare_optimization_goal(context, {steps, Kokkos_Tools_Minimize});
  set_input(context, steps, 17);
  tuning::end_context(context);
  EXPECT_EQ(heard, Numbers{17});
}

TEST_F(tuning_tool, copies_strings) {
  std::vector<std::string> names{"short", std::string(100, 'x')};
  const tuning::ValueSet candidates = tuning::make_candidate_set(names.size(), names.data()).set;
  names.clear();
  EXPECT_STREQ(candidates.values.string_value[0], "short");
}

TEST_F(tuning_tool, cuts_long_strings) {
  std::vector<std::string> names{"short", std::string(100, 'x')};
  const tuning::ValueSet candidates = tuning::make_candidate_set(names.size(), names.data()).set;
  names.clear();
  EXPECT_EQ(candidates.values.string_value[1], std::string(63, 'x'));
}

TEST_F(tuning_tool, refuses_an_undeclared_variable) {
  EXPECT_DEATH(set_input(tuning::get_new_context_id(), 123456, 1), "variable 123456 was not declared");
}

TEST_F(tuning_tool, refuses_a_tuner_without_choices) {
  EXPECT_DEATH(tuning::make_categorical_tuner("empty", std::vector<int>{}), "\"empty\" has no choices");
}

TEST_F(tuning_tool, refuses_a_choice_that_does_not_exist) {
  tuning::set_request_output_values_callback([](std::size_t, std::size_t, const tuning::VariableValue*, std::size_t,
                                                tuning::VariableValue* outputs) { outputs->value.int_value = 2; });
  EXPECT_DEATH(tuning::make_categorical_tuner("pair", std::vector{1, 2}).begin(), "took choice 2 of 2");
}

}  // namespace tuning_test
