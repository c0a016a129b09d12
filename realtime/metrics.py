from prometheus_client import Gauge

OPEN_SOCKETS = Gauge("patience_open_sockets", "Sockets open in this process.", ["kind"])
