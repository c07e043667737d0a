"""Two operations for compiled loops, which Numba does not vectorise well by itself."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from wordstrata.arithmetic.grid import CHUNK


def _load(builder: ir.IRBuilder, kind: ir.Type, data: Any, index: Any) -> Any:
    return builder.load(builder.bitcast(builder.gep(data, [index]), kind.as_pointer()), align=1)


@intrinsic
def sign_bits(typing: Any, values: Any, start: Any) -> Any:
    """Return the signs of 64 float32 values as the bits of an integer, the first one lowest."""

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> Any:
        kind = ir.VectorType(ir.IntType(32), 64)
        data = context.make_array(values)(context, builder, arguments[0]).data
        signs = builder.icmp_signed("<", _load(builder, kind, data, arguments[1]), kind(None))
        return builder.bitcast(signs, ir.IntType(64))

    return types.uint64(values, types.int64), generate


@intrinsic
def row_product(typing: Any, matrix: Any, first: Any, second: Any) -> Any:
    """Return the dot product of two rows of whole chunks, int8 or float32, as float32."""
    whole = matrix.dtype == types.int8

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> Any:
        array, i32 = context.make_array(matrix)(context, builder, arguments[0]), ir.IntType(32)
        width = builder.extract_value(array.shape, 1)
        stored = ir.VectorType(array.data.type.pointee, CHUNK)
        wide = ir.VectorType(i32, CHUNK) if whole else stored
        multiply, add = (builder.mul, builder.add) if whole else (builder.fmul, builder.fadd)

        def halved(vector: Any) -> Any:
            count = vector.type.count
            picks = (ir.VectorType(i32, count // 2)(list(range(n, count, 2))) for n in (0, 1))
            return add(*(builder.shuffle_vector(vector, vector, pick) for pick in picks))

        total = cgutils.alloca_once_value(builder, ir.VectorType(wide.element, CHUNK // 2)(None))
        with cgutils.for_range_slice(builder, width.type(0), width, width.type(CHUNK)) as (k, _):
            places = (builder.add(builder.mul(row, width), k) for row in arguments[1:])
            rows = [_load(builder, stored, array.data, place) for place in places]
            products = multiply(*(builder.sext(row, wide) if whole else row for row in rows))
            builder.store(add(builder.load(total), halved(products)), total)
        result = builder.load(total)
        while result.type.count > 1:
            result = halved(result)
        result = builder.extract_element(result, i32(0))
        return builder.sitofp(result, ir.FloatType()) if whole else result

    return types.float32(matrix, types.int64, types.int64), generate
