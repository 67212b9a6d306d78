<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="{{ identifier }}" version="1.0"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
    xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{{ course[:200] }}</title>
      {% for render in renders %}
      <item identifier="item-{{ render.slug }}" identifierref="video-{{ render.slug }}" isvisible="true">
        <title>{{ render.film.heading[:200] }}</title>
      </item>
      {% endfor %}
    </organization>
  </organizations>
  <resources>
    {% for render in renders %}
    <resource identifier="video-{{ render.slug }}" type="webcontent" adlcp:scormtype="sco" href="watch/{{ render.slug }}.html">
      <file href="watch/{{ render.slug }}.html"/>
      {% for name in media[render.slug] %}
      <file href="{{ name }}"/>
      {% endfor %}
      <dependency identifierref="static"/>
    </resource>
    {% endfor %}
    <resource identifier="static" type="webcontent" adlcp:scormtype="asset">
      {% for name in static %}
      <file href="{{ name }}"/>
      {% endfor %}
    </resource>
  </resources>
</manifest>
