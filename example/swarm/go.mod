module github.com/ecsgen/ecsgen/example/swarm

go 1.26.0

replace github.com/ecsgen/ecsgen => ../..

require (
	github.com/hajimehoshi/ebiten/v2 v2.10.6
	github.com/ecsgen/ecsgen v0.0.0
	github.com/stretchr/testify v1.12.1
	golang.org/x/image v0.45.0
)

require (
	github.com/dave/jennifer v1.7.1 // indirect
	github.com/ebitengine/gomobile v0.0.0-20260820040257-d11f821a26a6 // indirect
	github.com/ebitengine/hideconsole v1.0.0 // indirect
	github.com/ebitengine/purego v0.11.3 // indirect
	github.com/mmcloughlin/avo v0.6.0 // indirect
	go.yaml.in/yaml/v3 v3.0.5 // indirect
	golang.org/x/mod v0.43.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/text v0.44.0 // indirect
	golang.org/x/tools v0.53.0 // indirect
)

tool github.com/ecsgen/ecsgen/cmd/ecsgen
