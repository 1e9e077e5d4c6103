"""Lets compiled code call a plain function, and has LLVM optimise the whole program only once.

Left to itself, Numba optimises each function, then again inside each of its callers, and so on up. For a call graph
as deep as the engine's, that makes the first run take minutes. Here a kernel is only lowered, and the entry that
needs it links all of them as private functions. This is the one module that uses Numba's internals.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir as llvm_ir
from numba.core import compiler, ir, types, typing
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.registry import cpu_target
from numba.core.typed_passes import NoPythonSupportedFeatureValidation
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, overload


class _Unoptimised(JITCodeLibrary):  # type: ignore[misc]
    """One kernel's code or, with none of its own, all the kernels that an entry calls."""

    def finalize(self) -> None:
        """Left to the entry."""

    def _optimize_functions(self, module: llvm.ModuleRef) -> None:
        module.data_layout = self._codegen._data_layout

    def _get_module_for_linking(self) -> llvm.ModuleRef:
        whole = self._final_module.clone()
        needed, waiting = {}, list(self._linking_libraries)
        while waiting:
            library = waiting.pop()
            if library not in needed:
                ours = isinstance(library, _Unoptimised)
                needed[library] = library._final_module if ours else library._get_module_for_linking()
                waiting += library._linking_libraries if ours else []
        for module in needed.values():
            whole.link_in(module, preserve=True)
        called = {library.name for library in self._linking_libraries}
        for function in whole.functions:
            if not function.is_declaration and function.linkage == llvm.Linkage.external:
                function.linkage = "linkonce_odr" if function.name in called else "internal"
        return whole


@register_pass(mutates_CFG=False, analysis_only=False)
class _UnsignedIndices(FunctionPass):  # type: ignore[misc]
    """Kernels never index from the end, so the test for a negative index is left out of every look-up."""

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


class _Pipeline(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        passes = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.add_pass_after(_UnsignedIndices, NoPythonSupportedFeatureValidation)
        passes.finalize()
        return [passes]


def make_callable(function: Callable[..., Any], attribute: str = "") -> None:
    """Teaches Numba to type and call `function`, with an LLVM attribute. Its arguments are positional."""

    @cache
    def lowered(arguments: tuple[Any, ...]) -> Any:
        flags = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.nrt, flags.error_model = False, "numpy"
        target = cpu_target.target_context
        library = _Unoptimised(target.codegen(), function.__qualname__)
        result = compiler.compile_extra(
            cpu_target.typing_context, target, function, arguments, None, flags, {}, library, _Pipeline
        )
        library._name = result.fndesc.mangled_name
        if attribute:
            library._final_module.get_function(library.name).add_function_attribute(attribute)
        return result

    class Call(AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
            # Without this, each constant or narrow number that is passed would compile another copy.
            plain = tuple(types.int64 if kind == types.int8 else types.unliteral(kind) for kind in arguments)
            return typing.signature(lowered(plain).signature.return_type, *plain)

    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        result, caller = lowered(signature.args), context.active_code_library
        (caller if isinstance(caller, _Unoptimised) else _kernels_of(caller)).add_linking_library(result.library)
        return context.call_internal(builder, result.fndesc, signature, arguments)

    infer_global(function, types.Function(Call))
    lower_builtin(function, types.VarArg(types.Any))(call)


@cache
def _kernels_of(entry: JITCodeLibrary) -> _Unoptimised:
    kernels = _Unoptimised(entry.codegen, "kernels")
    entry.add_linking_library(kernels)
    return kernels


def prefetch(record: object) -> None:
    """Asks the processor to start fetching a record that will soon be read."""


@intrinsic  # type: ignore[untyped-decorator]
def _prefetch(_: Any, record: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        number, pointer = llvm_ir.IntType(32), llvm_ir.IntType(8).as_pointer()
        kind = llvm_ir.FunctionType(llvm_ir.VoidType(), [pointer, number, number, number])
        for_reading, keep_near, as_data = number(0), number(3), number(1)
        fetch = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        builder.call(fetch, [builder.bitcast(arguments[0], pointer), for_reading, keep_near, as_data])

    return types.void(record), emit


overload(prefetch)(lambda record: lambda record: _prefetch(record))
