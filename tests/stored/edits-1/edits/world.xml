<edits version="1" hour="19"/>
