# Every rule, with answers on both sides of it. The test writes the text.
format: 1
id: rules
lessons: [all]
