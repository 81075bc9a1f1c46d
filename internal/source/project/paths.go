package project

import (
	"cmp"
	"path/filepath"
)

// RealPath returns the absolute path to which a name leads, through any links.
func RealPath(name string) (string, error) {
	name, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(name)
}

// NameIn returns the way from a folder to a file, with forward slashes, and whether the file is the folder or lies below it.
// It goes by their names alone.
func NameIn(folder, file string) (name string, inside bool) {
	folder, folderErr := filepath.Abs(folder)
	file, fileErr := filepath.Abs(file)
	name, err := filepath.Rel(folder, file)
	return filepath.ToSlash(name), cmp.Or(folderErr, fileErr, err) == nil && filepath.IsLocal(name)
}

// RealNameIn is NameIn wherever links lead. A file that does not exist is not inside.
func RealNameIn(folder, file string) (name string, inside bool) {
	folder, folderErr := RealPath(folder)
	file, fileErr := RealPath(file)
	if folderErr != nil || fileErr != nil {
		return "", false
	}
	return NameIn(folder, file)
}
