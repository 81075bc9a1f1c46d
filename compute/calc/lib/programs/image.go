package programs

import (
	"fmt"
	"io"
	"path"
	"strings"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/lib/files"
	"litreport/internal/result"
	"litreport/internal/source/project"
)

var imageFunc = bind.Func{
	Signature:    "image(path)",
	Doc:          "Shows a picture as a figure: a file of the project, or one that a script wrote. It may be SVG, PNG, JPEG, GIF, WebP or PDF.",
	Example:      `image(run("analysis.R").file("figure1.png"))`,
	NeedsProgram: true,
	Do:           image,
}

var imageType = bind.Type[*result.Image]{Name: "image", Doc: "A picture from a file."}

func image(file files.Path) (image *result.Image, err error) {
	format := strings.Replace(strings.ToLower(strings.TrimPrefix(path.Ext(file.Name), ".")), "jpg", "jpeg", 1)
	err = file.Open(func(r io.Reader, size int64) error {
		if size > project.MaxSourceSize {
			return fmt.Errorf("%s has %d MB, above the limit of %d MB", file.Name, size>>20, project.MaxSourceSize>>20)
		}
		content, err := io.ReadAll(r)
		image = result.NewImage(format, content)
		return err
	})
	if err != nil {
		return nil, err
	}
	return image, image.Validate()
}
