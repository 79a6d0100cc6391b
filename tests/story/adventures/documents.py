"""Word documents, with the style names and ids that a French Word writes."""

from tests.story.adventures.authors import zipped

SCHEMAS = "http://schemas.openxmlformats.org"
RELATIONS = f"{SCHEMAS}/officeDocument/2006/relationships"
NAMESPACES = (
    f'xmlns:w="{SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{RELATIONS}" '
    'xmlns:v="urn:schemas-microsoft-com:vml"'
)
STYLES = f"""<w:styles {NAMESPACES}>
<w:style w:type="paragraph" w:styleId="Titre1"><w:name w:val="heading 1"/></w:style>
<w:style w:type="paragraph" w:styleId="Citation"><w:name w:val="Quote"/><w:rPr><w:i/></w:rPr>
</w:style>
<w:style w:type="character" w:styleId="Masqué"><w:name w:val="Masqué"/><w:rPr><w:vanish/></w:rPr>
</w:style>
<w:style w:type="character" w:styleId="Secret-1"><w:name w:val="Secret d'auteur"/></w:style>
<w:style w:type="paragraph" w:styleId="A"><w:name w:val="Aside"/><w:rPr><w:vanish/></w:rPr>
</w:style>
<w:style w:type="paragraph" w:styleId="2"><w:name w:val="Aside 2"/><w:basedOn w:val="A"/>
</w:style></w:styles>"""
PICTURE = '<w:r><w:pict><v:shape><v:imagedata r:id="picture"/></v:shape></w:pict></w:r>'


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs, style=None):
    styled = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
    return f"<w:p>{styled}{''.join(runs).replace('PICTURE', PICTURE)}</w:p>"


def table_of(*rows):
    cells = ("".join(f"<w:tc>{paragraph(run(text))}</w:tc>" for text in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{each}</w:tr>' for each in cells)}</w:tbl>"


def document(body, png):
    relation = f'<Relationship Id="picture" Type="{RELATIONS}/image" Target="media/image1.png"/>'
    return zipped(
        {
            "word/document.xml": f"<w:document {NAMESPACES}><w:body>{''.join(body)}</w:body>"
            "</w:document>",
            "word/styles.xml": STYLES,
            "word/_rels/document.xml.rels": "<Relationships "
            f'xmlns="{SCHEMAS}/package/2006/relationships">{relation}</Relationships>',
            "word/media/image1.png": png,
        }
    )
