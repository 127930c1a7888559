<world version="1"><tiles west="0" north="0" east="0" south="0"/></world>
