<strings version="1" name="Русский">
</strings>
