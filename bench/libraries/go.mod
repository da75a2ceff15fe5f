module github.com/ecsgen/ecsgen/bench/libraries

go 1.26.0

replace github.com/ecsgen/ecsgen => ../..

require (
	github.com/go-gl/mathgl v1.0.0
	github.com/ecsgen/ecsgen v0.0.0
	github.com/stretchr/testify v1.12.1
)

require (
	github.com/dave/jennifer v1.7.1 // indirect
	github.com/mmcloughlin/avo v0.6.0 // indirect
	go.yaml.in/yaml/v3 v3.0.5 // indirect
	golang.org/x/image v0.0.0-20190321063152-3fc05d484e9f // indirect
	golang.org/x/mod v0.43.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/tools v0.53.0 // indirect
)

tool github.com/ecsgen/ecsgen/cmd/ecsgen
