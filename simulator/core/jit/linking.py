"""Lets compiled code call a plain function, and has LLVM optimise the whole program only once.

Left to itself, Numba optimises each function, then again inside each of its callers, and so on up. For a call graph
as deep as the engine's, that makes the first run take minutes. Here a kernel is only lowered, and the entry that
needs it links all of them as private functions. Only this module and `lowering.py` use Numba's internals.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import llvmlite.binding as llvm
import numba
import numpy as np
from llvmlite import ir
from numba.core import compiler, config, types, typing
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from simulator.core.jit.lowering import Pipeline, attributes

ENTRY_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_apart: list[object] = []  # what compiled code points to, which must never be freed

# Numba describes a kernel's arguments anew before each of its passes, and a record takes thousands of words.
types.Record.__repr__ = cache(types.Record.__repr__)


class _Unoptimised(JITCodeLibrary):  # type: ignore[misc]
    """This library holds one kernel's unoptimised code or, with no code of its own, all that an entry calls."""

    def finalize(self) -> None:
        """Does nothing, since the entry's library finalises all the kernels together."""

    def _optimize_functions(self, module: llvm.ModuleRef) -> None:
        module.data_layout = self._codegen._data_layout

    def _get_module_for_linking(self) -> llvm.ModuleRef:
        needed, waiting = {}, list(self._linking_libraries)
        while waiting:
            library = waiting.pop()
            if library not in needed:
                needed[library] = isinstance(library, _Unoptimised)
                waiting += library._linking_libraries if needed[library] else []
        whole = _linked([self._final_module, *(library._final_module for library, ours in needed.items() if ours)])
        for library in (library for library, ours in needed.items() if not ours):
            whole.link_in(library._get_module_for_linking(), preserve=True)  # last, since only what is called is taken
        called = {library.name for library in self._linking_libraries}
        for function in whole.functions:
            if not function.is_declaration and function.linkage == llvm.Linkage.external:
                function.linkage = "linkonce_odr" if function.name in called else "internal"
        return whole


def _linked(modules: list[llvm.ModuleRef]) -> llvm.ModuleRef:
    """Returns the modules as one. Each link takes as long as its target is large, so halves are linked first."""
    if len(modules) == 1:
        return modules[0].clone()
    whole = _linked(modules[: len(modules) // 2])
    whole.link_in(_linked(modules[len(modules) // 2 :]))
    return whole


def _short_name(name: str, _: Any, **tags: Any) -> str:
    """Returns a kernel's symbol without argument types. Numba would spell out each record, in some 30,000 letters."""
    return str(cpu_target.target_context.mangler(name, (), **tags))


def make_callable(function: Callable[..., Any], attribute: str) -> None:
    """Teaches Numba to type and call `function`, with an LLVM attribute. Its arguments are positional."""
    attributes[function] = attribute

    @cache
    def lowered(arguments: tuple[Any, ...]) -> Any:
        flags = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.nrt, flags.error_model = False, "numpy"
        target = cpu_target.target_context.subtarget(mangler=_short_name)
        library = _Unoptimised(target.codegen(), function.__qualname__)
        result = compiler.compile_extra(
            cpu_target.typing_context, target, function, arguments, None, flags, {}, library, Pipeline
        )
        library._name = result.fndesc.mangled_name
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
        if config.BOUNDSCHECK:
            return context.call_internal(builder, result.fndesc, signature, arguments)
        # Without bounds checks a kernel raises nothing, so its status need not be looked at.
        return context.call_internal_no_propagate(builder, result.fndesc, signature, arguments)[1]

    infer_global(function, types.Function(Call))
    lower_builtin(function, types.VarArg(types.Any))(call)


def make_callable_apart(function: Callable[..., None], compiled: Any) -> Callable[..., None]:
    """Teaches Numba to call `function` at an address. Returns what sets that to `compiled`, given sample arguments."""
    address, symbol = np.zeros(1, np.uintp), f"navalsim.{function.__module__}.{function.__name__}"
    llvm.add_symbol(symbol, address.ctypes.data)
    _apart.append((address, compiled))

    class Call(AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
            return typing.signature(types.void, *map(types.unliteral, arguments))

    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer = context.call_conv.get_function_type(types.void, signature.args).as_pointer()
        holder = builder.module.globals.get(symbol) or ir.GlobalVariable(builder.module, pointer, symbol)
        status, _ = context.call_conv.call_function(
            builder, builder.load(holder), types.void, signature.args, arguments
        )
        if config.BOUNDSCHECK:
            with builder.if_then(status.is_error):
                context.call_conv.return_status_propagate(builder, status)
        return context.get_dummy_value()

    def link(*arguments: Any) -> None:
        compiled.compile(kinds := tuple(map(numba.typeof, arguments)))
        result = compiled.overloads[kinds]
        address[0] = result.library.get_pointer_to_function(result.fndesc.llvm_func_name)

    infer_global(function, types.Function(Call))
    lower_builtin(function, types.VarArg(types.Any))(call)
    return link


@cache
def _kernels_of(entry: JITCodeLibrary) -> _Unoptimised:
    kernels = _Unoptimised(entry.codegen, "kernels")
    entry.add_linking_library(kernels)
    entry._optimize_final_module = partial(_optimise, entry)
    return kernels


def _optimise(entry: JITCodeLibrary) -> None:
    """Optimises an entry once. Numba would do so twice, to prune reference counts that kernels do not have."""
    builder = entry.codegen._pass_builder()
    builder.getModulePassManager().run(entry._final_module, builder)
