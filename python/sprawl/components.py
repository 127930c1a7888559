class BuiltIn:
    __slots__ = ()
