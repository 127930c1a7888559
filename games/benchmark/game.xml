<game version="1" name="Benchmark" world="stage.py" radius="450"/>
