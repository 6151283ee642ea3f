import sys
import traceback


def solving():
    """Is any thread inside CP-SAT?"""
    stacks = map(traceback.extract_stack, sys._current_frames().values())
    return any(frame.filename.endswith("cp_model.py") for stack in stacks for frame in stack)
