module nav-pilot

go 1.26
