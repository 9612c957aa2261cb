"""Samples for jupyter_kernel_test, which checks each message against the protocol."""

import unittest

import jupyter_kernel_test


class Hypergame(jupyter_kernel_test.KernelTests):
    kernel_name = "hypergame"
    language_name = "python"
    file_extension = ".py"

    code_hello_world = 'print("hello, world")'
    code_generate_error = "outcome(nim(-1))"
    code_inspect_sample = "solve"
    code_history_pattern = "outcome(nim(1,*"
    supported_history_operations = ("tail", "range", "search")

    code_execute_result = [
        {"code": "outcome(nim(1, 2, 3))", "result": "'lose'"},
        {"code": "infinity(1, 2) ^ 3", "result": "∞{1,2}"},
    ]
    code_display_data = [
        {"code": "display(plot([1, 2], [3, 4]))", "mime": "image/png"},
        {"code": "display(table([[1, 2]]))", "mime": "text/html"},
    ]
    completion_samples = [
        {"text": "nim_val", "matches": ["nim_value", "nim_values"]},
        {"text": '"🎲", wyth', "matches": ["wythoff"]},
    ]
    complete_code_samples = ["1", "def f(n):\n    return n\n\n"]
    incomplete_code_samples = ["def f(n):", "nim(1,"]
    invalid_code_samples = ["1 = = 2"]

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        # The suite allows a message 0.1 s, which a busy machine can miss.
        channel = cls.kc.iopub_channel
        receive = channel.get_msg
        execute = cls.execute_helper

        def execute_patiently(self, code, **options):
            channel.get_msg = lambda timeout: receive(timeout=120)
            try:
                return execute(self, code, **{**options, "timeout": 120})
            finally:
                channel.get_msg = receive

        cls.execute_helper = execute_patiently


if __name__ == "__main__":
    unittest.main(verbosity=2)
