"""New cryptarithms to an order."""

from collections.abc import Iterator

from solekey.setting.orders import Order, Product


def new_cryptarithms(order: Order) -> Iterator[Product]:
    raise NotImplementedError
