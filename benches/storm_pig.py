"""The `pig` workload of best play, for the model checker Storm (stormpy 2.0.0).

    python storm_pig.py     prints {"seconds": ..., "mean": ...}
"""

import json
import time
from pathlib import Path

import stormpy

start = time.process_time()
program = stormpy.parse_prism_program(str(Path(__file__).with_name("pig.prism")))
question = stormpy.parse_properties('R{"turns"}min=? [F "goal"]', program)
model = stormpy.build_model(program, question)
# Storm's default stops at 1e-6, and best play is right to 1e-9.
environment = stormpy.Environment()
environment.solver().min_max().precision = stormpy.Rational(1e-10)
result = stormpy.model_checking(model, question[0], extract_scheduler=True, environment=environment)
seconds = time.process_time() - start
print(json.dumps({"seconds": seconds, "mean": result.get_value(model.initial_states[0])}))
