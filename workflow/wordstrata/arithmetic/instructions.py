"""Spell out AVX2 instructions, for the kernels that Numba would not find by itself."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils

I8, I16, I32 = (ir.VectorType(ir.IntType(bits), 256 // bits) for bits in (8, 16, 32))
F32 = ir.VectorType(ir.FloatType(), 8)


class Instructions:
    """Addresses are integers, and offsets and strides are bytes."""

    def __init__(self, builder: ir.IRBuilder) -> None:
        self.builder = builder

    def advance(self, address: Any, stride: Any, times: int) -> Any:
        return self.builder.add(address, self.builder.mul(stride, address.type(times)))

    def _pointer(self, kind: ir.Type, address: Any, offset: int) -> Any:
        moved = self.builder.add(address, address.type(offset))
        return self.builder.inttoptr(moved, kind.as_pointer())

    def load(self, kind: ir.Type, address: Any, offset: int = 0) -> Any:
        return self.builder.load(self._pointer(kind, address, offset), align=1)

    def store(self, value: Any, address: Any, offset: int = 0) -> None:
        self.builder.store(value, self._pointer(value.type, address, offset), align=1)

    def spread(self, kind: ir.Type, address: Any, offset: int = 0) -> Any:
        """Fill a register with copies of four bytes."""
        word = self.load(I32.element, address, offset)
        single = self.builder.insert_element(I32(None), word, I32.element(0))
        return self.builder.bitcast(self.builder.shuffle_vector(single, single, I32(None)), kind)

    def pair_products(self, a: Any, b: Any) -> Any:
        """Multiply lanes, and add neighbours at twice the width. Bytes of `a` are unsigned."""
        name, result = ("pmadd.ub.sw", I16) if a.type == I8 else ("pmadd.wd", I32)
        kind = ir.FunctionType(result, [a.type, b.type])
        module = self.builder.module
        function = cgutils.get_or_insert_function(module, kind, f"llvm.x86.avx2.{name}")
        return self.builder.call(function, [a, b])

    def accumulate(self, total: Any, value: Any) -> None:
        self.builder.store(self.builder.add(self.builder.load(total), value), total)
