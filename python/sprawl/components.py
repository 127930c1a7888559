class _Attributes:
    __slots__ = ()
