<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/sower">
    <file>style.css</file>
  </gresource>
  <gresource prefix="/sower/icons/scalable/apps">
    <file alias="org.example.Sower.svg">icons/org.example.Sower.svg</file>
    <file alias="org.example.Sower-symbolic.svg">icons/org.example.Sower-symbolic.svg</file>
    <file alias="sower-analysis-symbolic.svg">icons/sower-analysis-symbolic.svg</file>
    <file alias="sower-comment-symbolic.svg">icons/sower-comment-symbolic.svg</file>
    <file alias="sower-hint-symbolic.svg">icons/sower-hint-symbolic.svg</file>
    <file alias="sower-learn-symbolic.svg">icons/sower-learn-symbolic.svg</file>
    <file alias="sower-panel-symbolic.svg">icons/sower-panel-symbolic.svg</file>
  </gresource>
</gresources>
