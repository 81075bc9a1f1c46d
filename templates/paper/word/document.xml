<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
  xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
<w:body><w:sectPr>
  <w:footerReference w:type="default" r:id="rId20"/>
  <w:pgSz w:w="{{twips .Paper.Width}}" w:h="{{twips .Paper.Height}}"/>
  {{- with .Paper.Margin}}
  <w:pgMar w:top="{{twips .top}}" w:right="{{twips .right}}" w:bottom="{{twips .bottom}}" w:left="{{twips .left}}"
    w:header="720" w:footer="720" w:gutter="0"/>
  {{- end}}
</w:sectPr></w:body>
</w:document>
