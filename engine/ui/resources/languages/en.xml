<strings version="1" name="English">
</strings>
