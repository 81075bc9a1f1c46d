// Package js runs JavaScript libraries in QuickJS, where they reach neither files nor the network.
package js

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"time"

	"modernc.org/quickjs"

	"litreport/internal/cache"
	"litreport/internal/js/npm"
)

// ErrLimit reports a call that ran out of time, memory or stack.
var ErrLimit = errors.New("the limit of time, memory or nesting is reached")

// A Library is a script whose global functions Go can call. It is safe for concurrent use: each call takes an
// idle interpreter or starts one, so no result may depend on an earlier call.
type Library struct {
	Name string
	// Source puts the script together from the npm packages. It is not called where the bytecode is cached.
	Source func(packages fs.FS) (string, error)
	// Timeout and Memory, in bytes, limit one call.
	Timeout time.Duration
	Memory  uintptr

	compiling sync.Mutex
	bytecode  []byte

	mu   sync.Mutex
	idle []*quickjs.VM
}

// Call runs a function that returns a string. The cache, which may be nil, keeps the library's bytecode.
func (l *Library) Call(ctx context.Context, store *cache.Cache, function string, args ...any) (string, error) {
	if err := ctx.Err(); err != nil {
		return "", err
	}
	vm, err := l.take(ctx, store)
	if err != nil {
		return "", err
	}
	stop := context.AfterFunc(ctx, vm.Interrupt)
	value, err := vm.Call(function, args...)
	if interrupted := !stop(); interrupted || err != nil {
		vm.Close()
		return "", explain(ctx, err)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.idle = append(l.idle, vm)
	text, _ := value.(string)
	return text, nil
}

func explain(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	// With no memory left for an error object, QuickJS throws null.
	if thrown, ok := errors.AsType[*quickjs.Error](err); ok && thrown.Name == "InternalError" || err.Error() == "null" {
		return ErrLimit
	}
	return err
}

func (l *Library) take(ctx context.Context, store *cache.Cache) (*quickjs.VM, error) {
	l.mu.Lock()
	if n := len(l.idle); n > 0 {
		defer l.mu.Unlock()
		vm := l.idle[n-1]
		l.idle = l.idle[:n-1]
		return vm, nil
	}
	l.mu.Unlock()

	vm, err := quickjs.NewVM()
	if err != nil {
		return nil, err
	}
	if err := l.load(ctx, store, vm); err != nil {
		vm.Close()
		return nil, err
	}
	vm.SetMemoryLimit(l.Memory)
	return vm, vm.SetEvalTimeout(l.Timeout)
}

// The libraries write warnings to a console, which QuickJS lacks.
const console = "globalThis.console = {log() {}, warn() {}, error() {}};\n"

func (l *Library) load(ctx context.Context, store *cache.Cache, vm *quickjs.VM) error {
	// Counting references frees nearly everything, so looking for cycles early only costs time.
	vm.SetGCThreshold(l.Memory / 4)
	bytecode, err := l.compile(ctx, store, vm)
	if err != nil {
		return err
	}
	if _, err := vm.EvalBytecode(bytecode); err != nil {
		return fmt.Errorf("cannot start %s: %w", l.Name, err)
	}
	return nil
}

func (l *Library) compile(ctx context.Context, store *cache.Cache, vm *quickjs.VM) ([]byte, error) {
	l.compiling.Lock()
	defer l.compiling.Unlock()
	key := cache.NewKey("bytecode", l.Name)
	if l.bytecode == nil {
		l.bytecode, _ = store.Get(key)
	}
	if len(l.bytecode) > 0 {
		return l.bytecode, nil
	}
	packages, err := npm.Packages(ctx)
	if err != nil {
		return nil, err
	}
	source, err := l.Source(packages)
	if err != nil {
		return nil, err
	}
	if l.bytecode, err = vm.Compile(console+source+"\n;undefined", quickjs.EvalGlobal); err != nil {
		return nil, fmt.Errorf("cannot compile %s: %w", l.Name, err)
	}
	store.Put(key, l.bytecode)
	return l.bytecode, nil
}
