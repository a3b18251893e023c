{# Pieces of WordprocessingML. A pixel is 15 twips, 1.5 half-points or 9525 EMU. #}
{% macro wrapped() %}
<w:body xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">{{ caller() }}</w:body>
{% endmacro %}

{% macro run(text, rtl=false) %}
{% for line in text.split("\n") %}{% if not loop.first %}<w:r><w:br/></w:r>{% endif %}
{% for piece, way in stretches(line, rtl) %}<w:r>{% if way %}<w:rPr><w:rtl/></w:rPr>{% endif %}<w:t xml:space="preserve">{{ piece }}</w:t></w:r>{% endfor %}
{% endfor %}
{% endmacro %}

{% set to_right %}<w:ind w:right="{{ 15 * inset }}"/><w:jc w:val="right"/>{% endset %}

{# A right-to-left paragraph starts at the right without being told. #}
{% macro line(text, style, keep=false, right=false) %}
{% set rtl = leftward(text) %}
<w:p><w:pPr><w:pStyle w:val="{{ style }}"/>{% if keep %}<w:keepNext/>{% endif %}{% if rtl %}<w:bidi/>{% elif right %}{{ to_right }}{% endif %}</w:pPr>{{ run(text, rtl) }}</w:p>
{% endmacro %}

{% macro heading(block, number, setter) %}
{% set rtl = leftward(block.text) %}
{% if block.part %}{{ line(block.part, "part", true) }}{% endif %}
<w:p><w:pPr><w:pStyle w:val="heading{{ block.level }}"/>{% if block.new_page %}<w:pageBreakBefore/>{% endif %}{% if rtl %}<w:bidi/>{% endif %}{% if block.part %}<w:spacing w:before="180"/>{% endif %}</w:pPr>
{% if block.number %}
<w:bookmarkStart w:id="{{ number }}" w:name="{{ block.anchor }}"/>{{ run(block.number ~ "  " ~ block.text, rtl) }}<w:bookmarkEnd w:id="{{ number }}"/>
{% else %}
{{ run(block.text, rtl) }}
{% endif %}
</w:p>
{% endmacro %}

{% macro paragraph(block, number, setter) %}
{{ line(block.text, block.role) }}
{% endmacro %}

{% macro table(block, number, setter) %}
{% set widths, numeric = setter.columns(block), block.numeric %}
{% if block.caption %}{{ line(block.caption, "caption", keep=true) }}{% endif %}
<w:tbl>
<w:tblPr><w:tblStyle w:val="record"/><w:tblW w:w="{{ (15 * widths | sum) | int }}" w:type="dxa"/><w:tblLayout w:type="fixed"/></w:tblPr>
<w:tblGrid>{% for one in widths %}<w:gridCol w:w="{{ (15 * one) | int }}"/>{% endfor %}</w:tblGrid>
{% if block.columns %}
<w:tr><w:trPr><w:cantSplit/><w:tblHeader/></w:trPr>
{% for text, right in zip(block.columns, numeric) %}
<w:tc><w:tcPr><w:shd w:val="clear" w:color="auto" w:fill="{{ styles.column.fill[1:] }}"/></w:tcPr>{{ line(text, "column", true, right) }}</w:tc>
{% endfor %}
</w:tr>
{% endif %}
{% for row in block.rows %}
{% set keep = block.keeps(loop.index0) %}
{% set short = row | map("length") | max < 500 %}
<w:tr>{% if short %}<w:trPr><w:cantSplit/></w:trPr>{% endif %}
{% for text, right in zip(row, numeric) %}
{% set style = "name" if not block.columns and loop.first else "cell" %}
{% if text is plain %}{# As `line` would write it, which is slow to call for every cell. #}
<w:tc><w:p><w:pPr><w:pStyle w:val="{{ style }}"/>{% if keep and short %}<w:keepNext/>{% endif %}{% if right %}{{ to_right }}{% endif %}</w:pPr><w:r><w:t xml:space="preserve">{{ text }}</w:t></w:r></w:p></w:tc>
{% else %}
<w:tc>{{ line(text, style, keep and short, right) }}</w:tc>
{% endif %}
{% endfor %}
</w:tr>
{% endfor %}
</w:tbl>
<w:p><w:pPr><w:spacing w:after="0" w:line="120" w:lineRule="exact"/></w:pPr></w:p>
{% endmacro %}

{% macro picture(block, number, setter) %}
{% set size %}cx="{{ 9525 * block.width }}" cy="{{ 9525 * block.height }}"{% endset %}
<w:p><w:pPr><w:keepNext/><w:spacing w:before="90" w:after="0"/><w:jc w:val="center"/></w:pPr><w:r><w:drawing>
<wp:inline xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing" xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" xmlns:pic="http://schemas.openxmlformats.org/drawingml/2006/picture" distT="0" distB="0" distL="0" distR="0">
<wp:extent {{ size }}/><wp:docPr id="{{ number }}" name="Picture {{ number }}" descr="{{ block.caption }}"/>
<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture"><pic:pic>
<pic:nvPicPr><pic:cNvPr id="0" name="Picture {{ number }}"/><pic:cNvPicPr/></pic:nvPicPr>
<pic:blipFill><a:blip r:embed="picture{{ number }}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>
<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {{ size }}/></a:xfrm><a:prstGeom prst="rect"/></pic:spPr>
</pic:pic></a:graphicData></a:graphic>
</wp:inline>
</w:drawing></w:r></w:p>
{{ line(block.caption, "caption") }}
{% endmacro %}

{% set show = {"heading": heading, "paragraph": paragraph, "table": table, "picture": picture} %}

{% macro body(block, number, setter) %}
{% call wrapped() %}{{ show[block.kind](block, number, setter) }}{% endcall %}
{% endmacro %}

{# The contents are a field, so that the word processor can add page numbers: only it knows them. #}
{% macro front(report, setter) %}
{% call wrapped() %}
{{ line("Elicitation record", "subtitle") }}
{{ line(report.title, "title") }}
{% for block in report.cover %}{{ show[block.kind](block, 0, setter) }}{% endfor %}
{{ line("Contents", "contents") }}
{% for one in report.contents %}
{% if one.part %}<w:p><w:pPr><w:pStyle w:val="name"/><w:keepNext/><w:ind w:left="300"/></w:pPr>{{ run(one.part) }}</w:p>{% endif %}
<w:p><w:pPr><w:pStyle w:val="toc{{ one.level }}"/></w:pPr>
{% if loop.first %}
<w:r><w:fldChar w:fldCharType="begin"/></w:r><w:r><w:instrText>TOC \o "1-2" \h</w:instrText></w:r><w:r><w:fldChar w:fldCharType="separate"/></w:r>
{% endif %}
<w:hyperlink w:anchor="{{ one.anchor }}">{{ run(one.number ~ "  " ~ one.text) }}</w:hyperlink>
{% if loop.last %}<w:r><w:fldChar w:fldCharType="end"/></w:r>{% endif %}
</w:p>
{% endfor %}
{% endcall %}
{% endmacro %}

{% macro header(report) %}
{% call wrapped() %}{{ line(report.title, "note") }}{% endcall %}
{% endmacro %}

{% macro footer(report) %}
{% call wrapped() %}
<w:p><w:pPr><w:pStyle w:val="note"/><w:tabs><w:tab w:val="right" w:pos="{{ 15 * width }}"/></w:tabs></w:pPr>
{{ run(report.footer) }}<w:r><w:tab/></w:r>{{ run("Page ") }}<w:fldSimple w:instr="PAGE">{{ run("1") }}</w:fldSimple>
{{ run(" of ") }}<w:fldSimple w:instr="NUMPAGES">{{ run("1") }}</w:fldSimple>
</w:p>
{% endcall %}
{% endmacro %}

{% macro style(id, name, look, keep=false, level=none, indent=0) %}
{% set boxed = look.fill and id != "column" %}
<w:style w:type="paragraph" w:styleId="{{ id }}"><w:name w:val="{{ name }}"/><w:basedOn w:val="Normal"/><w:qFormat/>
<w:pPr>{% if keep %}<w:keepNext/>{% endif %}
{% if boxed %}
<w:pBdr>{% for side in ("top", "left", "bottom", "right") %}<w:{{ side }} w:val="single" w:sz="4" w:space="4" w:color="{{ look.fill[1:] }}"/>{% endfor %}</w:pBdr>
<w:shd w:val="clear" w:color="auto" w:fill="{{ look.fill[1:] }}"/>
{% elif level == 1 %}
<w:pBdr><w:bottom w:val="single" w:sz="4" w:space="2" w:color="{{ colours.edge[1:] }}"/></w:pBdr>
{% endif %}
<w:spacing w:before="{{ 15 * look.before }}" w:after="{{ 15 * look.after }}"/><w:ind w:left="{{ 90 if boxed else indent }}" w:right="{{ 90 if boxed else 0 }}"/>
{% if level is not none %}<w:outlineLvl w:val="{{ level }}"/>{% endif %}
</w:pPr>
<w:rPr>{% if look.bold %}<w:b/><w:bCs/>{% endif %}<w:color w:val="{{ look.colour[1:] }}"/><w:sz w:val="{{ (1.5 * look.size) | int }}"/><w:szCs w:val="{{ (1.5 * look.size) | int }}"/></w:rPr>
</w:style>
{% endmacro %}

{% macro style_sheet() %}
{% call wrapped() %}
<w:docDefaults>
<w:rPrDefault><w:rPr><w:rFonts w:ascii="{{ families[0] }}" w:hAnsi="{{ families[0] }}" w:cs="{{ families[0] }}"/><w:sz w:val="20"/><w:szCs w:val="20"/><w:lang w:val="en-GB"/></w:rPr></w:rPrDefault>
<w:pPrDefault><w:pPr><w:widowControl/><w:spacing w:line="264" w:lineRule="auto"/></w:pPr></w:pPrDefault>
</w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>
{% set built_in = {"title": "Title", "subtitle": "Subtitle", "body": "Body Text", "quote": "Quote"} %}
{% for id, look in styles.items() %}
{% if id.startswith("heading") %}
{{ style(id, "heading " ~ id[-1], look, true, id[-1] | int - 1) }}
{% else %}
{{ style(id, built_in.get(id, id), look) }}
{% endif %}
{% endfor %}
{{ style("contents", "TOC Heading", styles.heading1, true) }}
{{ style("toc1", "toc 1", styles.body._replace(before=5, after=2)) }}
{{ style("toc2", "toc 2", styles.cell._replace(after=2), indent=300) }}
<w:style w:type="table" w:styleId="record"><w:name w:val="Record"/><w:tblPr>
<w:tblBorders>{% for side in ("bottom", "insideH") %}<w:{{ side }} w:val="single" w:sz="4" w:space="0" w:color="{{ colours.line[1:] }}"/>{% endfor %}</w:tblBorders>
<w:tblCellMar>{% for side, pixels in (("top", 2), ("left", padding), ("bottom", 2), ("right", padding)) %}<w:{{ side }} w:w="{{ 15 * pixels }}" w:type="dxa"/>{% endfor %}</w:tblCellMar>
</w:tblPr></w:style>
{% endcall %}
{% endmacro %}
