"""Tells LLVM what kernels promise beyond ordinary Numba code.

They never index from the end, their loops are short, and they never write to a `Constant` record.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from llvmlite import ir as llvm_ir
from numba.core import compiler, ir, lowering, types
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.typed_passes import NativeLowering, NopythonRewrites, NoPythonSupportedFeatureValidation
from numba.core.untyped_passes import InlineClosureLikes
from numba.extending import lower_builtin, type_callable

from simulator.core.jit.record_types import type_of
from simulator.core.jit.records import Constant, layout

attributes: dict[Callable[..., Any], str] = {}  # for LLVM, of the kernels that have one
CACHE_LINE = 64  # bytes
VECTORISED = "noinline"  # the attribute of the kernels whose loops are not short
_NEEDLESS = (InlineClosureLikes, NopythonRewrites)  # passes for closures and whole arrays, which kernels do not use


@register_pass(mutates_CFG=False, analysis_only=False)
class _UnsignedIndices(FunctionPass):  # type: ignore[misc]
    """This pass makes array indices unsigned. Kernels never index from the end, so none needs a test for negatives."""

    _name = "navalsim_unsigned_indices"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for node, call in list(state.calltypes.items()):
            indexes = isinstance(node, ir.SetItem) or getattr(node, "op", "") == "getitem"
            if indexes and isinstance(call.args[0], types.Array):
                array, index, *value = call.args
                del state.calltypes[node]
                state.calltypes[node] = call.replace(args=(array, _unsigned(index), *value))
        return True


def _unsigned(index: Any) -> Any:
    if isinstance(index, types.BaseTuple):
        return types.BaseTuple.from_types([_unsigned(part) for part in index])
    return types.uintp if isinstance(index, types.Integer) else index


def _is_local(pointer: Any) -> bool:
    """Returns whether a pointer leads into one of the function's own variables, which do change."""
    while isinstance(pointer, llvm_ir.GEPInstr | llvm_ir.CastInstr):
        pointer = pointer.operands[0]
    return isinstance(pointer, llvm_ir.AllocaInstr)


class _Lower(lowering.Lower):  # type: ignore[misc]
    def pre_lower(self) -> None:
        super().pre_lower()
        if attribute := attributes.get(self.func_ir.func_id.func):
            self.function.attributes.add(attribute)

    def lower_expr(self, kind: Any, expression: Any) -> Any:
        block, before = self.builder.block, len(self.builder.block.instructions)
        value = super().lower_expr(kind, expression)
        if expression.op in ("getattr", "getitem", "static_getitem") and self._is_constant(expression.value):
            for read in block.instructions[before:]:
                if isinstance(read, llvm_ir.LoadInstr) and not _is_local(read.operands[0]):
                    read.set_metadata("invariant.load", self.module.add_metadata([]))
        return value

    def lower_inst(self, statement: Any) -> None:
        if isinstance(statement, ir.SetAttr | ir.SetItem | ir.StaticSetItem) and self._is_constant(statement.target):
            raise TypeError(f"{statement.loc}: a kernel may not write to a Constant record")
        super().lower_inst(statement)

    def _is_constant(self, variable: Any) -> bool:
        """Returns whether a variable is a `Constant` record, or an array that was just taken from one."""
        kind = self.typeof(variable.name)
        if isinstance(kind, types.Record):
            constants: list[Any] = Constant.__subclasses__()
            return any(kind == type_of(layout(constant)) for constant in constants)
        sources = self.func_ir._definitions[variable.name]
        is_field = len(sources) == 1 and getattr(sources[0], "op", "") == "getattr"
        return isinstance(kind, types.Array) and is_field and self._is_constant(sources[0].value)

    def lower_block(self, block: Any) -> None:
        super().lower_block(block)
        if attributes.get(self.func_ir.func_id.func) != VECTORISED:
            self.builder.block.terminator.set_metadata("llvm.loop", self._short_loop)

    @cached_property
    def _short_loop(self) -> Any:
        """Returns metadata that forbids vectorising and unrolling, whose set-up costs more than a short loop does."""
        node, one = self.module.add_metadata, llvm_ir.IntType(32)(1)
        hints = ["vectorize.width", one], ["interleave.count", one], ["unroll.runtime.disable"]
        loop = node([node([f"llvm.loop.{name}", *value]) for name, *value in hints])
        loop.operands = (loop, *loop.operands)
        return loop


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(NativeLowering):  # type: ignore[misc]
    _name = "navalsim_lowering"
    lowering_class = _Lower


class Pipeline(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.add_pass_after(_UnsignedIndices, NoPythonSupportedFeatureValidation)
        needed = (each for each in pipeline.passes if each[0] not in _NEEDLESS)
        pipeline.passes = [(_Lowering if step is NativeLowering else step, about) for step, about in needed]
        pipeline.finalize()
        return [pipeline]


def prefetch(record: object) -> None:
    """Asks the processor to start fetching a record that will soon be read."""


@type_callable(prefetch)  # type: ignore[untyped-decorator]
def _type_prefetch(_: Any) -> Any:
    return lambda record: types.void


@lower_builtin(prefetch, types.Record)  # type: ignore[untyped-decorator]
def _lower_prefetch(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    number, pointer = llvm_ir.IntType(32), llvm_ir.IntType(8).as_pointer()
    kind = llvm_ir.FunctionType(llvm_ir.VoidType(), [pointer, number, number, number])
    for_reading, keep_near, as_data = number(0), number(3), number(1)
    fetch = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
    for line in range(0, signature.args[0].size, CACHE_LINE):
        start = builder.gep(builder.bitcast(arguments[0], pointer), [number(line)])
        builder.call(fetch, [start, for_reading, keep_near, as_data])
    return context.get_dummy_value()
