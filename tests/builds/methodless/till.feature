Feature: Till
  Scenario: nothing
    Then 0 and 0 make 0

  Scenario: one more
    Then 1 and 1 make 2

  Scenario: one more
    Then 2 and 1 make 3

  Scenario Outline: sums
    Then <a> and <b> make <sum>
    Examples:
      | a | b | sum |
      | 3 | 4 | 7   |
      | 5 | 6 | 11  |
