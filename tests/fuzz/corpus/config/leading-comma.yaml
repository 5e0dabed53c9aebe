, service: s
